"""Formats in which tags surround the text: XML, TEI, HTML and docx."""
