"""One module for each way to find a formula. `order.py` lists them."""
