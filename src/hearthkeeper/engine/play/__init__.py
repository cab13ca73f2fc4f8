"""The one path from a request to terms to an outcome, and the campaign that it runs against."""
