"""One module for each export format, with a `write(table, path, options)`."""
