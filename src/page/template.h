#pragma once

/* web/page.html with its styles and scripts, as embed-web writes it. @TITLE@ and @DATA@ remain. */
extern const unsigned char page_template[];
