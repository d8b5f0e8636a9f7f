"""What a judge deals in: files of cases, layouts, words for answers, programs and problem packages."""
