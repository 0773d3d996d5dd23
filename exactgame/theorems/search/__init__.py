"""Finding a certificate. Nothing here is trusted: `checkers/closed_form` decides."""
