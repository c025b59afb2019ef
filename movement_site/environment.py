"""The settings that an operator gives in the environment. A bad value is refused, and named."""

import os

from django.core.exceptions import ImproperlyConfigured

OPEN_SIGN_UP = "MARCHING_ORDER_OPEN_SIGN_UP"
FLAGS = {"": False, "0": False, "no": False, "false": False, "1": True, "yes": True, "true": True}


def flag(name: str) -> bool:
    if (text := os.environ.get(name, "").strip().lower()) not in FLAGS:
        raise ImproperlyConfigured(f"{name} must be yes or no, not {text!r}.")
    return FLAGS[text]
