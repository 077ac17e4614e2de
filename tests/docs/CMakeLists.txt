chaosmap_pytest(Docs.TheirCommandsAndLinksWork docs_test.py)
chaosmap_pytest(Docs.TheirScriptsWork scripts_test.py ENVIRONMENT "CHROMIUM=${CHROMIUM}")
