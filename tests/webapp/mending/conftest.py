from tests.webapp.battles.conftest import files, set_up_data, table  # noqa: F401
