"""What lies between a file and its text: archives and encodings."""
