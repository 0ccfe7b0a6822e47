"""Analysis of results: histograms, scores and the papers' claims."""
