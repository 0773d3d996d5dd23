"""Files as people save them, turned into cells of text with their places."""
