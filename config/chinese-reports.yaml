# The work reports of China's State Council, before and after 1990, for the cloud model.
name: chinese-reports
corpus:
  # A folder of Parquet tables with the columns year, doc_id and text, not segmented.
  path: ../shared/data/chinese-reports
  language: zh
periods: [[1954, 1989], [1990, 2022]]
