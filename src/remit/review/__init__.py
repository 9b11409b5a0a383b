"""People's scores and labels: the queue, the files that keep them, the page, and how far reviewers agree."""
