# A run: its loop, resume, champion and provenance. The learning track.
marevo_layer(run USES base parallel level genome play search store config GSL)
