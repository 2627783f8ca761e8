"""Building the site, and its page. Internal."""
