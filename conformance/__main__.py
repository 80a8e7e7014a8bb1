from .interfaces.cli import main

main(prog_name="opconform")
