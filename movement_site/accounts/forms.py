from typing import Any

from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from movement_site.accounts.models import User


class OwnerForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        labels = {"username": "Your name"}
        help_texts = {"username": "One word. You sign in with it."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, instance=User(is_owner=True), **options)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].label = "Your name"
