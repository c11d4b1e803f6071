"""What the product is measured against, each written as a capable user of its tools would write it."""
