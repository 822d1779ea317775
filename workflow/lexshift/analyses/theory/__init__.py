"""The paper's lemmas on sampling noise, against simulation and against the corpus."""
