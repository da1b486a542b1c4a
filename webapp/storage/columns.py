"""Column types that SQLite lacks."""

from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import JSON, DateTime, TypeDecorator
from sqlalchemy.engine import Dialect


class Moment(TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class TypedJson(TypeDecorator[Any]):
    """A value of the given type, stored as JSON."""

    impl = JSON
    cache_ok = True

    def __init__(self, python_shape: Any) -> None:  # noqa: ANN401 (any type that pydantic reads)
        super().__init__()
        self.python_shape = python_shape
        self._adapter: TypeAdapter[Any] = TypeAdapter(python_shape)

    def process_bind_param(self, value: object, dialect: Dialect) -> object:
        return self._adapter.dump_python(value, mode="json")

    def process_result_value(self, value: object, dialect: Dialect) -> object:
        return self._adapter.validate_python(value)
