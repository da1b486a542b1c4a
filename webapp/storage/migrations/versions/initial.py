"""The first tables."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, Column, DateTime, ForeignKey, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "campaigns",
        *_kept(),
        Column("name", Text, nullable=False),
        Column("rules_table", JSON, nullable=False),
        Column("rounds", JSON, nullable=False),
    )
    op.create_table(
        "ledger",
        Column("campaign_id", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("entry", JSON, nullable=False),
        Column("at", DateTime, nullable=False),
    )
    op.create_table(
        "battles",
        *_kept(),
        Column("campaign_id", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), index=True),
        Column("table_id", Text, nullable=False, index=True),
        Column("next_id", Text),
        Column("south", Text, nullable=False),
        Column("north", Text, nullable=False),
        Column("rules_table", JSON, nullable=False),
        Column("first", Text),
        Column("armies", JSON, nullable=False),
        Column("status", Text, nullable=False),
        Column("result", Text),
        Column("tally", JSON, nullable=False),
        Column("options", JSON, nullable=False),
        Column("state", JSON, nullable=False),
        Column("record_json", Text),
    )
    op.create_table(
        "attachments",
        Column("battle_id", Text, ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True),
        Column("name", Text, primary_key=True),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_table(
        "side_games", *_kept(), Column("game", Text, nullable=False), Column("log", JSON, nullable=False)
    )
    op.create_table("settings", Column("name", Text, primary_key=True), Column("value", Text, nullable=False))


def _kept() -> list[Column[Any]]:
    return [
        Column("id", Text, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("created_at", DateTime, nullable=False),
        Column("updated_at", DateTime, nullable=False),
        Column("deleted_at", DateTime),
    ]
