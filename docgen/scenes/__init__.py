"""Pictures without an image model: batches of shapes and props, ray-traced here."""
