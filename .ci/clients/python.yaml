# Settings for openapi-python-client, which drops a response of a media type that it does not know.
content_type_overrides:
  application/zip: application/octet-stream
  application/openmetrics-text; version=1.0.0; charset=utf-8: text/plain
