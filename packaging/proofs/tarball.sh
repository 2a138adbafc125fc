# The tarball runs from an odd path, with only the libraries of X11 and fontconfig, and a Vulkan driver.
source /proof/common.sh

tar -xf vklife-*.tar.gz
folder="/opt/a b/ünï 100%"
mkdir -p "/opt/a b"
mv vklife-*/ "$folder"
ln -s "$folder/bin/vklife" /usr/local/bin/linked-vklife

apt_get install libx11-6 libfontconfig1
status=0
"$folder/bin/vklife" devices 2>errors.txt || status=$?
expect "with no driver, it says so" "$status $(grep -c 'Vulkan driver' errors.txt)" "3 1"

apt_get install mesa-vulkan-drivers
expect_headless_run /usr/local/bin/linked-vklife
expect "the Vulkan loader is the bundled one" \
  "$(LD_DEBUG=libs "$folder/bin/vklife" devices 2>&1 | grep -c 'calling init: .*/lib/vklife/libvulkan')" 1
for library in "$folder"/lib/vklife/*; do
  [[ $library != */libvulkan.so.1 ]] || continue
  expect "${library##*/} is the bundled one" "$(ldd "$folder/bin/vklife" | grep -cF "/../lib/vklife/${library##*/}")" 1
done
echo "It needs $(grep -aohP 'GLIBC_[\d.]+' "$folder"/bin/vklife "$folder"/lib/vklife/* | sort -V | tail -n 1)" \
  "and $(grep -aohP 'GLIBCXX_[\d.]+' "$folder"/bin/vklife "$folder"/lib/vklife/* | sort -V | tail -n 1)."

start_display
"$folder/bin/vklife" r-pentomino.rle &
expect_window "^r-pentomino.rle - vklife" tarball ctrl+q
wait $!

# As a file manager starts it.
apt_get install x11-utils
apt_get purge mesa-vulkan-drivers
setsid --fork "$folder/bin/vklife" >/dev/null 2>&1
expect_window "^vklife: error" tarball-no-driver Return
expect "the log has the cause" "$(grep -c 'Vulkan driver' ~/.local/state/vklife/last-error.log)" 1
