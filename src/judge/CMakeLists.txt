# Whether a level can be won: a search for a win, a proof that there is none, and measures.
marevo_layer(judge USES base parallel game level)
