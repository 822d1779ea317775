# The UN General Debate speeches (Jankin, Baturo and Dasandi; doi:10.7910/DVN/0TJX8Y).
name: un-debates
corpus:
  # A folder of Parquet tables with the columns year, doc_id, country and text.
  path: ../shared/data/un-debates
periods: {start: 1950, end: 2019, width: 10}
svd: {dimensions: 300}
sgns: {dimensions: 300}
words: {unit: country}
# An example of a law of your own: do longer words change more?
laws:
  - {name: length, sign: positive}
