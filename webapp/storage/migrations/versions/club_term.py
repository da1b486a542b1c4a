"""A campaign's season, clock and sheets; results entered for open battles; and named rule sets."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, LargeBinary, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("campaigns", Column("season", JSON, nullable=False, server_default="{}"))
    op.add_column("campaigns", Column("clock", JSON, nullable=False, server_default="null"))
    op.add_column("battles", Column("result_entered", Boolean, nullable=False, server_default="0"))
    op.create_table(
        "sheets",
        Column("id", Text, primary_key=True),
        Column(
            "campaign_id", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        Column("number", Integer, nullable=False),
        Column("verdict", JSON, nullable=False),
        Column("summary", JSON, nullable=False),
        Column("match", JSON, nullable=False),
        Column("outcome", Text),
        Column("extra", Boolean, nullable=False),
        Column("entry", Integer),
        Column("has_picture", Boolean, nullable=False),
        Column("picture", LargeBinary, nullable=False),
    )
    op.create_table(
        "rule_sets",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False, unique=True),
        Column("rules_table", JSON, nullable=False),
    )
