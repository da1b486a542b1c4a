"""A whole campaign as one ZIP file."""

from webapp.campaigns.archive.exporting import export_campaign
from webapp.campaigns.archive.importing import import_campaign

__all__ = ["export_campaign", "import_campaign"]
