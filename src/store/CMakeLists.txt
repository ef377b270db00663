# The run file, which survives a crash at any moment.
marevo_layer(store USES base level genome play search HDF5)
