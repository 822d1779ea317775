"""The experiment of "Outta Control" (Dubossarsky, Grossman and Weinshall 2017)."""
