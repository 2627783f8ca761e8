"""The Python of the site and of the sandbox: its bundle, its patches and its guests. Internal."""
