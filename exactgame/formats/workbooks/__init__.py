"""Workbooks (.xlsx, .ods, .xls). calamine reads the values, and a survey finds what it omits."""
