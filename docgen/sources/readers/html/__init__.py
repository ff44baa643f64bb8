"""Web pages, and the chapters and mails that are made of them."""
