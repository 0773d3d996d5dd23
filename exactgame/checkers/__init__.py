"""What a sceptic reads. Each module decides one kind of claim, and imports no solver."""
