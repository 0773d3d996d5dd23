"""What is compared with what: each module but `row` lists its `ROWS`."""
