"""From filled captions and essays to the files of the site, by way of the theme's layouts."""
