"""`python -m exactrecall`."""

from exactrecall.cli import main

if __name__ == "__main__":
    main()
