"""The workshop's address."""

from django.urls import path

from flowerpoint.web.workshop.page import page

urlpatterns = [path("workshop", page, name="workshop")]
