# The .deb installs with only what it depends on, opens on a double click, and leaves nothing behind.
source /proof/common.sh

apt_get install ./vklife_*.deb
expect_headless_run vklife

apt_get install desktop-file-utils shared-mime-info libglib2.0-bin xdg-utils
type_of() { gio info -a standard::content-type "$1" | sed -n 's/.*content-type: //p'; }
for extension in rle cells lif life mc rle.gz mc.gz; do
  vklife r-pentomino.rle --steps 0 --out "saved.$extension" >/dev/null 2>&1
done
printf '#MCell 4.20\n#L .AA$AA$.A\n' >saved.mcl
printf '#N Glider\n#C A comment\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n' >"my glider.rle"
for file in r-pentomino.rle "my glider.rle" saved.*; do
  expect "what opens $file" "$(xdg-mime query default "$(type_of "$file")")" vklife.desktop
done
printf '\x52\xcc\0\0\0\0\1\0\1\0' >picture.rle
expect "a picture keeps its type" "$(type_of picture.rle)" image/rle

start_display
gio open "my glider.rle"
expect_window "^my glider.rle - vklife" deb ctrl+q
echo '<html>' >page.cells
gio open page.cells
expect_window "^vklife: error" deb-bad-file Return

mapfile -t installed < <(dpkg-query --listfiles vklife | grep vklife)
apt_get purge vklife
expect "files left after removal" "$(ls -d "${installed[@]}" 2>/dev/null || true)" ""
expect "the type after removal" "$(type_of saved.cells)" text/plain
