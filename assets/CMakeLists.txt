vklife_embed(vklife_fonts fonts text=${VKLIFE_TEXT_FONT} icons=${VKLIFE_ICON_FONT})
