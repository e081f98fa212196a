package dev.cartwheel.id;

import javax.sql.DataSource;

class MySqlSegmentStoreTest extends SegmentStoreContract {
    @Override
    SegmentStore open(DataSource database, String counter) {
        return new MySqlSegmentStore(database, counter);
    }
}
