"""Words that templates share."""

from datetime import datetime

from flask import Flask

from rules.text import counted


def register(app: Flask) -> None:
    """Gives the templates these filters."""
    app.add_template_filter(counted)
    app.add_template_filter(when)
    app.add_template_filter(day)


def when(moment: datetime | str) -> str:
    """On the laptop's clock: "3 May, 15:04", with the year in place of the time if it is not this one."""
    local = (datetime.fromisoformat(moment) if isinstance(moment, str) else moment).astimezone()
    return f"{local.day} {local:%b}" + (
        f", {local:%H:%M}" if local.year == datetime.now().year else f" {local:%Y}"
    )


def day(moment: datetime) -> str:
    """On the laptop's calendar: "3 May 2026"."""
    local = moment.astimezone()
    return f"{local.day} {local:%B %Y}"
