"""Playing games on a Dask cluster."""
