"""Results as tables, JSON, CSV, pictures and a web page. No figure is worked out here."""
