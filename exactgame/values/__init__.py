"""What every game offers to the judge and the reports: its values, at the states chosen."""
