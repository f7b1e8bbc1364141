"""Articulens: see the tongue, lips and jaw move as you speak."""

import gettext

from articulens.places import RESOURCES
from cgmr_core.messages import DOMAIN

gettext.bindtextdomain(DOMAIN, RESOURCES / "translations")
