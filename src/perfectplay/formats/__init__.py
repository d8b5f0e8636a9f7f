"""Text in and out: typed values, files of cases, layouts and a judge's output."""
