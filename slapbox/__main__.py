from slapbox.cli import main

main(prog_name="slapbox")
