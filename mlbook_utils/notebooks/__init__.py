"""The reader's copies of the chapters, handouts, and starting JupyterLab."""
