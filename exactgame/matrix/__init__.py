"""Zero-sum matrix games: solvers, file formats and the certificate checker."""
