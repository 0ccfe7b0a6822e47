"""File input and output: the netCDF formats, readers of users' files, and labelled data."""
