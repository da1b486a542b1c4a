from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from rules.house import CLASSIC
from webapp.storage import attachments, battles
from webapp.storage.models import Base


def test_the_migrations_match_the_models(database):
    with database.reading() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []


def test_smoke(database, phone_client, app):

    with database.writing() as session:
        battle = battles.create(session, "A", "B", CLASSIC)
        attachments.put(session, battle.id, "a.jpg", b"x")
        battle.status, battle.result = "finished", "south"
    assert phone_client("spectator", battle.id).post(f"/battles/{battle.id}/shop").status_code == 403
    assert phone_client("north", battle.id).post(f"/battles/{battle.id}/shop").status_code == 303
    assert phone_client().get("/").status_code == 403
    assert phone_client("host").get("/").status_code == 200
    assert app.extensions["lan"].open()
