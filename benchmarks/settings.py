"""The site's settings, and one more page: the floor against which the others are measured."""

from movement_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floor"
