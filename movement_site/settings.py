"""Django's settings. Those that an operator may choose are read from the environment: see docs/hosting.md."""

from datetime import timedelta
from pathlib import Path

from csp.constants import NONE, SELF

from movement_site.hosting import data_folder, environment

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR, SECRET_KEY = data_folder.prepare()
DEBUG = environment.flag(environment.DEBUG)
OPEN_SIGN_UP = environment.flag(environment.OPEN_SIGN_UP)

PUBLIC_URL = environment.public_url()
SITE_URL = PUBLIC_URL  # where others reach the site; if empty, the command sets it once it is listening
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(environment.host_of(PUBLIC_URL))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for HSTS on subdomains and in browsers' preload lists, which would bind sites other than ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
    "rules",
    "movement_site.ui",
    "movement_site.accounts",
    "movement_site.calculators",
    "movement_site.campaigns",
    "movement_site.roster",
    "movement_site.rolls",
    "movement_site.journeys",
    "movement_site.pictures",
    "movement_site.encounters",
    "movement_site.maps",
    "movement_site.today",
    "movement_site.transfer",
    "movement_site.house_rules",
    "movement_site.home",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "movement_site.ui.middleware.CompressionMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "movement_site.hosting.outages.OutageMiddleware",
    "movement_site.campaigns.preview.PreviewMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "movement_site.ui.middleware.BodyLimitMiddleware",  # before anything reads the body
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "movement_site.urls"
WSGI_APPLICATION = "movement_site.wsgi.application"

# A wheel carries the templates inside the package. An editable install holds a stale copy there,
# so a checkout's own folder comes first.
IN_CHECKOUT = (PACKAGE_DIR.parent / "manage.py").exists()
TEMPLATES = [
    {
        "BACKEND": "movement_site.ui.rendering.Templates",
        "NAME": "django",
        "DIRS": [(PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "template_partials.templatetags.partials",
                "movement_site.ui.templatetags.ui",
                "movement_site.campaigns.templatetags.seats",
                "movement_site.roster.templatetags.dates",
            ],
        },
    }
]
FORM_RENDERER = "movement_site.ui.forms.Renderer"

DATABASES = {
    "default": environment.postgresql()
    or {
        "ENGINE": "movement_site.hosting.storage.sqlite",
        "NAME": DATA_DIR / data_folder.DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that later wants to write fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": data_folder.REQUEST_PATIENCE,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# By name and address together, so that a stranger's guesses never lock the real person out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=2)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/slow_down.html"
# A failed attempt is stored with all that was posted, but for these.
AXES_SENSITIVE_PARAMETERS = [
    "username",
    "ip_address",
    "password1",
    "password2",
    "old_password",
    "new_password1",
    "new_password2",
]
CSRF_FAILURE_VIEW = "movement_site.accounts.signing_in.csrf_failure"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # a group may meet only once a month

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],  # Pico draws its icons with data URLs
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
# The largest form is a plan of 200 legs with 20 stops each, sent with the values that it was opened with.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024  # of a request, files included
# The addresses that take more, by name: a picture, and a campaign's file with all its pictures.
LARGER_REQUESTS = {
    **dict.fromkeys(["upload_map", "map_picture", "floor_plan"], 36 << 20),
    "import_campaign": 256 << 20,
}
DATA_UPLOAD_MAX_NUMBER_FIELDS = 100_000

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},  # a mistyped number is a 422, and not worth a line
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # a public site is scanned all day
        "psycopg": {"level": "ERROR"},  # it warns of a failed batch, whose error the command then reports
        "waitress.queue": {"level": "ERROR"},
    },
}
