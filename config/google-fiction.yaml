# The paper's own design. This downloads about 32 GB; read docs/ngrams.md before you start.
name: google-fiction
corpus:
  source: google-ngrams
  collection: eng-fiction
  release: 20120701
  language: en
  per_year: 10000000
periods: {start: 1900, end: 1999, width: 10}
vocabulary: {size: 100000, analysed: 10000}
subsamples: {count: 30, pool: [1999, 1999], size: 10000000}
svd: {dimensions: 300}
sgns: {dimensions: 300}
