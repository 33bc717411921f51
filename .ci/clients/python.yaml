# The settings for openapi-python-client. It leaves out a response whose media type it does not know,
# so these lines replace two such types with types that it knows.
content_type_overrides:
  application/zip: application/octet-stream
  application/openmetrics-text; version=1.0.0; charset=utf-8: text/plain
