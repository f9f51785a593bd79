"""The addresses of the reference pages."""

from django.urls import path

from flowerpoint.web.reference import compendium, odds

urlpatterns = [
    path("odds", odds.page, name="odds"),
    path("compendium", compendium.page, name="compendium"),
]
