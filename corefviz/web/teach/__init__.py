"""The lessons on the scores and on breaking the ensemble, for the Teach tab and a class page."""
